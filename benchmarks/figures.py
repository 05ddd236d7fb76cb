"""What the benchmarks share: a line for each figure, and the memory that a run took."""

import resource
import sys


def show(what, figure, target="", met=True):
    verdict = f"target {target:<18}{'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<60}{figure:>10}   {verdict}".rstrip())
    return met


def peak_megabytes():
    """The most that any child process has held."""
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
