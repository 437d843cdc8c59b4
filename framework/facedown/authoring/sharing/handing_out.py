"""A form as a mod file that passes `check`, wherever it is put."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from facedown.authoring.checking import check
from facedown.authoring.vetting.remarks import Remark, detail_of
from facedown.loading.library import Library
from facedown.loading.mix_file import mix_file
from facedown.table.menu import Order

DOWNLOAD = "download"
_TRIAL_SECONDS = 3


class MixFile(NamedTuple):
    """A file to hand out."""

    name: str
    yaml: str


def checked_mix(library: Library, order: Order) -> MixFile | Remark:
    """The file of a form that is not refused, or else what `check` has against it."""
    text = mix_file(library, order.ruleset, order.mix, None, len(order.seats), order.teams)
    name = f"{library.find(order.ruleset).id[:40]}-mix.yaml"
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "mix.yaml").write_text(text, encoding="utf-8")
        report = check(str(path), library.afresh(), _TRIAL_SECONDS)
    if report.problems:
        refusal = "This mix would not pass 'facedown check'. Change its settings first."
        return Remark(DOWNLOAD, refusal, detail_of(*(p.message for p in report.problems)), True)
    return MixFile(name, text)
