// Plays an ink story at random, and prints its moves and the seconds that they took.
// node inkjs.cjs FOLDER_WITH_NODE_MODULES STORY GAMES
const [folder, file, games] = process.argv.slice(2);
const { Compiler } = require(require.resolve("inkjs/full", { paths: [folder] }));
const story = new Compiler(require("fs").readFileSync(file, "utf8")).Compile();

function play(count) {
  let moves = 0;
  for (let game = 0; game < count; game++) {
    story.ResetState();
    story.ContinueMaximally();
    while (story.currentChoices.length) {
      story.ChooseChoiceIndex(Math.floor(Math.random() * story.currentChoices.length));
      story.ContinueMaximally();
      moves++;
    }
  }
  return moves;
}

// The first games let node compile the hot paths.
play(Number(games) / 4);
const began = process.hrtime.bigint();
const moves = play(Number(games));
console.log(JSON.stringify({ moves, seconds: Number(process.hrtime.bigint() - began) / 1e9 }));
