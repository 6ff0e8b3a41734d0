import sys

from tests.corpus.conformance.cases import KNOWN_MISSES, run_all
from tests.shared import CORPUS

results = run_all(CORPUS / "conformance")
if not results:
    sys.exit(f"There are no cases in {CORPUS}. Set ARMYBUILDER_CORPUS.")
misses = {name: miss for name, miss in results.items() if miss}
for name, miss in misses.items():
    print(f"MISS {name}: {miss}\n     {KNOWN_MISSES.get(name, 'No reason is on file.')}")
print(f"{len(results) - len(misses)} of {len(results)} cases pass")
