from starcage_solvers.engines.kernel_rules import KernelRules
from starcage_solvers.kernel.common.search import Resumable, Strategy

class RuleSearch(Resumable):
    def __init__(
        self, cells: int, values: int, rules: KernelRules, strategy: Strategy, threads: int, /
    ) -> None: ...
