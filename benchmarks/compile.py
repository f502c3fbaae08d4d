"""How long card text takes to compile, in CPU time, over every card in the library of $MANATABLE_DATA."""

import gc
from time import process_time

from manatable.cards.model import Face
from manatable.store.library import open_library


def main() -> None:
    _, cards = open_library().search("", 0)
    gc.freeze()
    start = process_time()
    from manatable.oracle.compiler import compile_face

    imported = process_time()
    compile_face(Face("First", types=("Sorcery",), text="Scry 1."))
    built = process_time()
    times = []
    for card in cards:
        before = process_time()
        for face in card.faces:
            compile_face(face)
        times.append(process_time() - before)
    times.sort()
    print(f"Importing the compiler: {(imported - start) * 1000:.0f} ms")
    print(f"Building the grammar, on first use: {(built - imported) * 1000:.0f} ms")
    print(f"{len(times):,} cards: {sum(times) / len(times) * 1000:.2f} ms each on average")
    print(f"99th percentile: {times[len(times) * 99 // 100] * 1000:.1f} ms; slowest: {times[-1] * 1000:.0f} ms")


if __name__ == "__main__":
    main()
