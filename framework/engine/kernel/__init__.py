"""The search kernel: Python that Cython compiles as one module, `_kernel.pyx`.

So top-level names must be unique across these files, imports between them are only for running
uncompiled, and hot code declares its C types. Give each `cfunc` method an `exceptval`: without one,
Cython asks Python for an error after every call. Reach the kernel through `loader.kernel`.
"""

from .arithmetic import Extreme, FloorDivision, Magnitude, Modulo, Times
from .automaton import Automaton
from .checks import Check
from .clauses import Clauses
from .conflicts import ConflictOrdering, LastConflict
from .connected import OnePiece
from .cover import Cover, Guide
from .differences import Differences
from .distinct import Distinct, HallSets, Pigeonhole
from .element import Equal, Lookup, SmallLookup
from .exact_cover import ExactCover
from .learning import Activity, ConflictHistory, FailureRate, Impact, Picks, SharedWeights
from .linear import Cardinality, SumOther, SumWithin
from .listeners import Listener, PythonListener
from .membership import InBits, InRanges
from .network import Network
from .plugged import Caller, PluggedEvents, PluggedValues, PluggedVariables
from .propagation import Propagation, Propagator
from .route import PrunedRoute
from .runs import RunLengths
from .search import Search
from .store import WIDEST_BITSET, Store
from .sums import BooleanSum, UnitSum
from .table import CompactTable, PairTable
from .value_orders import (
    AsWritten,
    Greatest,
    InTurn,
    LeastConstraining,
    LowerHalf,
    Middle,
    RandomValue,
    Saved,
    ValueOrder,
)
from .variable_orders import (
    MostRules,
    RandomVariable,
    Scopes,
    SmallestDomain,
    VariableOrder,
    WeightedDegree,
)
from .views import RuleView, SearchView, VariableView
from .walk import Walk
