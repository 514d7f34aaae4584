from starcage_solvers.engines.kernel_rules import KernelRules
from starcage_solvers.kernel.common.search import Resumable

class RuleSearch(Resumable):
    def __init__(self, cells: int, values: int, rules: KernelRules, threads: int, /) -> None: ...
