from pathlib import Path

import click

from wholoaded.analysis.live import watch
from wholoaded.analysis.scanning.baseline_files import BaselineFiles
from wholoaded.cli import shared


@click.command("watch", context_settings={"allow_interspersed_args": False})
@click.argument("words", nargs=-1, metavar="-- COMMAND...")
@shared.from_recording
@shared.saving_baseline
@shared.with_baseline
@shared.output_options
def command(
    words: tuple[str, ...],
    recording: Path | None,
    save: Path | None,
    baseline: Path | None,
    format_name: str | None,
    output: Path | None,
) -> int:
    """Run a command, and report what its JVMs load and fail to load.

    The report comes when the command ends, or after Ctrl-C.
    """
    if bool(words) == bool(recording):
        raise click.UsageError("Give either a COMMAND after --, or --recording.")
    destination, files = shared.Destination(format_name, output), BaselineFiles(baseline, save)
    if recording:
        return destination.write(watch.recording(recording, files))
    return destination.write(watch.command(words, destination.needs_stdout_alone, files))
