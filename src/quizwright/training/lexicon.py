"""Pack the parts of WordNet 3.0 that quizwright.lexicon reads, and the term bank's embeddings."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from quizwright.distractors.bank import term_bank
from quizwright.runtime.catalogue import EMBEDDER
from quizwright.runtime.models import Encoder

_PARTS = {"n": "noun", "a": "adj", "v": "verb", "r": "adv"}


def _lines(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):  # the licence stands first, indented
            yield line.partition("|")[0].split()


def _spelled(lemma: str) -> str:
    return lemma.partition("(")[0].replace("_", " ")


def pack_lexicon(wordnet: Path, output: Path) -> None:
    """`wordnet` is the folder of data.noun, index.noun and the rest."""
    records = {(tag, f[0]): f for tag, part in _PARTS.items() for f in _lines(wordnet / f"data.{part}")}
    synsets = {place: number for number, place in enumerate(records)}
    members = {place: [_spelled(w) for w in f[4 : 4 + 2 * int(f[3], 16) : 2]] for place, f in records.items()}
    irregular = {part: [f[:2] for f in _lines(wordnet / f"{part}.exc")] for part in _PARTS.values()}
    spellings = {word for found in members.values() for word in found}
    spellings |= {word.lower() for word in spellings}
    spellings |= {_spelled(word) for pairs in irregular.values() for pair in pairs for word in pair}
    number = {word: index for index, word in enumerate(sorted(spellings))}

    pairs: dict[str, list[tuple[int, int]]] = {"parents": [], "antonyms": []}
    for place, fields in records.items():
        first = 5 + 2 * len(members[place])
        for at in range(first, first + 4 * int(fields[first - 1]), 4):
            symbol, offset, tag, ends = fields[at : at + 4]
            other = (tag.replace("s", "a"), offset)
            if symbol in ("@", "@i") and place[0] == "n":
                pairs["parents"].append((synsets[place], synsets[other]))
            elif symbol == "!":
                word, opposite = members[place][int(ends[:2], 16) - 1], members[other][int(ends[2:], 16) - 1]
                pairs["antonyms"].append((number[word], number[opposite]))
    pairs["children"] = [(parent, child) for child, parent in pairs["parents"]]
    pairs["members"] = [(synsets[place], number[word]) for place, found in members.items() for word in found]
    pairs["senses"] = [
        (number[_spelled(f[0])], synsets[tag, offset])
        for tag, part in _PARTS.items()
        for f in _lines(wordnet / f"index.{part}")
        for offset in f[-int(f[2]) :]
    ]
    pairs["bases"] = [
        (number[_spelled(a)], number[_spelled(b)]) for found in irregular.values() for a, b in found
    ]
    pairs["plurals"] = [(number[_spelled(base)], number[_spelled(form)]) for form, base in irregular["noun"]]
    uses: Counter[str] = Counter()
    for sense, _, count in _lines(wordnet / "cntlist.rev"):
        uses[_spelled(sense.partition("%")[0])] += int(count)

    arrays: dict[str, np.ndarray] = {
        name: np.array(sorted(found, key=lambda p: p[0]), np.int32).T.copy() for name, found in pairs.items()
    }
    arrays["words"] = np.frombuffer("\n".join(number).encode(), np.uint8)
    arrays["uses"] = np.array([uses[word.lower()] for word in number], np.int32)
    arrays["fields"] = np.array([int(fields[1]) for fields in records.values()], np.uint8)
    np.savez_compressed(output, allow_pickle=False, **arrays)


def embed_terms(output: Path) -> None:
    """As int8. Only their directions matter, so no scale is kept."""
    vectors = Encoder(EMBEDDER).embed(term_bank().terms)
    save_file({"vectors": np.rint(127 * vectors / np.abs(vectors).max()).astype(np.int8)}, output)
