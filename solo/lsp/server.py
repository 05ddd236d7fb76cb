"""Speaks the Language Server Protocol. It decides nothing about episodes."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from solo import __version__
from solo.lsp.checking import findings
from solo.lsp.complete import complete
from solo.lsp.index import Index
from solo.lsp.problems import is_episode, is_just_begun
from solo.lsp.rename import renamable, rename
from solo.lsp.source import Source, Stretch
from solo.lsp.symbols import Symbol, symbols
from solo.problems import Problem, SoloError

_ROLES = {
    "key": lsp.CompletionItemKind.Field,
    "name": lsp.CompletionItemKind.Reference,
    "value": lsp.CompletionItemKind.Value,
}
_GROUPS = {
    "scene": lsp.SymbolKind.Module,
    "person": lsp.SymbolKind.Class,
    "entry": lsp.SymbolKind.Constant,
    "option": lsp.SymbolKind.Method,
    "statement": lsp.SymbolKind.String,
    "cut": lsp.SymbolKind.Namespace,
}

# Whole texts, since pygls would count lines differently from an editor to apply a change.
server = LanguageServer("solo", __version__, lsp.TextDocumentSyncKind.Full)
_checks: dict[str, asyncio.Task[None]] = {}
_index = lru_cache(maxsize=4)(Index)


def serve() -> None:
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
    server.start_io()


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A refused rename is an answer, and has no place in the editor's log as a traceback."""
    return not (record.exc_info and type(record.exc_info[1]) is JsonRpcException)


class _File:
    """An open file as it is now, with positions in the units that the editor asked for."""

    def __init__(self, uri: str) -> None:
        document = server.workspace.get_text_document(uri)
        self.uri, self.version = uri, document.version
        self.path, self.text = Path(document.path), document.source
        self.encoding = server.workspace.position_encoding or lsp.PositionEncodingKind.Utf16

    @property
    def index(self) -> Index:
        """Anything but an episode has no names in it."""
        return _index(self.text if is_episode(self.path, self.text) else "")

    @property
    def source(self) -> Source:
        return _index(self.text).source

    def offset(self, position: lsp.Position) -> int:
        return self.source.offset(position.line, position.character, self.encoding)

    def range(self, where: Stretch) -> lsp.Range:
        return lsp.Range(*(lsp.Position(*self.source.position(at, self.encoding)) for at in where))


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    _check(params.text_document.uri, typing=False)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    _check(params.text_document.uri, typing=False)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    _check(params.text_document.uri, typing=True)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    _stop_checking(uri)
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))


def _check(uri: str, typing: bool) -> None:
    _stop_checking(uri)
    _checks[uri] = asyncio.create_task(_publish(_File(uri), typing))


def _stop_checking(uri: str) -> None:
    if running := _checks.pop(uri, None):
        running.cancel()


async def _publish(file: _File, typing: bool) -> None:
    try:
        async for problems in findings(file.path, file.text, typing):
            found = [_diagnostic(file, problem) for problem in problems]
            params = lsp.PublishDiagnosticsParams(file.uri, found, file.version)
            server.text_document_publish_diagnostics(params)
    except ChildProcessError as error:
        said = f"The full check of {file.path.name} failed. {error}"
        server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, said))


def _diagnostic(file: _File, problem: Problem) -> lsp.Diagnostic:
    source, levels = file.source, lsp.DiagnosticSeverity
    return lsp.Diagnostic(
        file.range(source.trimmed(source.lines(problem.line))),
        f"{problem.message} {problem.fix}".rstrip(),
        severity=levels.Warning if problem.warning else levels.Error,
        source="solo",
    )


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions([*":,[{|"]))
def completion(params: lsp.CompletionParams) -> lsp.CompletionList:
    file = _File(params.text_document.uri)
    offset = file.offset(params.position)
    line = file.text[file.source.lines(file.source.line_at(offset)).start : offset]
    first_heading = line.startswith("##") and is_just_begun(file.path, file.text)
    if not (first_heading or is_episode(file.path, file.text)):
        return lsp.CompletionList(is_incomplete=False, items=[])
    typed, words = complete(_index(file.text), offset)
    where = file.range(Stretch(offset - len(typed), offset))
    space = " " if line.removesuffix(typed).endswith((":", ",", "|", "#")) else ""
    items = [
        lsp.CompletionItem(
            word.text.strip(),
            kind=_ROLES[word.role],
            detail=word.detail or None,
            sort_text=f"{at:05}",
            text_edit=lsp.TextEdit(where, space + word.text),
        )
        for at, word in enumerate(words)
    ]
    # What is being completed can change with the next letter, as after "has".
    return lsp.CompletionList(is_incomplete=True, items=items)


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    file = _File(params.text_document.uri)
    index = file.index
    use = index.use_at(file.offset(params.position))
    found = index.definitions(use.name) if use else []
    return [lsp.Location(file.uri, file.range(each.where)) for each in found]


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    file = _File(params.text_document.uri)
    index = file.index
    if not (use := index.use_at(file.offset(params.position))):
        return []
    skipped = [] if params.context.include_declaration else index.definitions(use.name)
    found = (each for each in index.uses_of(use.name) if each not in skipped)
    return [lsp.Location(file.uri, file.range(each.where)) for each in found]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder | None:
    file = _File(params.text_document.uri)
    if not is_episode(file.path, file.text):
        return None
    with _refusals():
        use, name = renamable(file.index, file.offset(params.position))
    return lsp.PrepareRenamePlaceholder(file.range(use.where), name)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def renamed(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    file = _File(params.text_document.uri)
    if not is_episode(file.path, file.text):
        return None
    with _refusals():
        edits = rename(file.index, file.offset(params.position), params.new_name)
    return lsp.WorkspaceEdit({file.uri: [lsp.TextEdit(file.range(at), to) for at, to in edits]})


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except SoloError as error:
        raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed) from None


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    file = _File(params.text_document.uri)

    def told(symbol: Symbol) -> lsp.DocumentSymbol:
        return lsp.DocumentSymbol(
            symbol.name,
            _GROUPS.get(symbol.group, lsp.SymbolKind.Object),
            file.range(symbol.whole),
            file.range(symbol.heading),
            detail=symbol.kind or None,
            children=[*map(told, symbol.children)],
        )

    return [*map(told, symbols(file.index))]
