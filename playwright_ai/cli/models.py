"""`playwright-ai models status|download|size|use|clean|record`"""

import argparse
import shutil
from collections.abc import Iterable
from pathlib import Path

from playwright_ai.errors import PlaywrightError
from playwright_ai.weights import catalog, converted, sizes
from playwright_ai.weights.download import BaseFile, fetch_unpinned, fetch_with_bar, megabytes, total_size
from playwright_ai.weights.manifest import is_sound, read_manifest
from playwright_ai.weights.sizes import SIZE_VARIABLE, SIZES, Size
from playwright_ai.worker.pytorch import require_pytorch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="ACTION")
    commands.add_parser("status", help="check every file against its hash").set_defaults(action=_status)

    download = commands.add_parser("download", help="fetch the base models, and replace any that is damaged")
    download.add_argument("others", nargs="*", metavar="HUB_ID", help="also this base, for a model of your own")
    download.add_argument("--to", type=Path, metavar="FOLDER", help="fill this folder, to carry to another machine")
    download.add_argument(
        "--size", type=str.lower, choices=(*SIZES, "all"), help="of the script model (default: the one in use)"
    )
    download.set_defaults(action=_download)

    size = commands.add_parser(
        "size", help="show the script model's size, or choose it for the window and every command"
    )
    size.add_argument("size", nargs="?", type=str.lower, choices=(*SIZES, "auto"), help="auto goes by the memory")
    size.set_defaults(action=_size)

    use = commands.add_parser("use", help="keep base models in a folder of your choice")
    use.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="without it, the Hugging Face cache")
    use.set_defaults(action=_use)

    clean = commands.add_parser("clean", help="remove the converted weights, which are made again when needed")
    clean.set_defaults(action=_clean)

    commands.add_parser("record", help="rewrite the manifest after retraining").set_defaults(action=_record)


def run(arguments: argparse.Namespace) -> None:
    arguments.action(arguments)


def _status(_: argparse.Namespace) -> None:
    manifest = read_manifest()
    size_of = {file.hub_id: size for size in Size for file in sizes.files_of(size)}
    rows = []
    for name, weights in manifest.models.items():
        damage = catalog.shipped_damage(name, thorough=True)
        rows.append((name, sum(each.size for each in weights.values()), damage or "ready"))
    for hub_id, base in manifest.bases.items():
        files = catalog.base_files(hub_id, base)
        size = size_of.get(hub_id)
        condition = _condition(catalog.lacking(files, thorough=True), size)
        rows.append((f"{hub_id} ({size})" if size else hub_id, total_size(files), condition))
    width = max((len(row[0]) for row in rows), default=0)
    for name, total, condition in rows:
        print(f"{name:{width}}  {megabytes(total):>8}  {condition}")
    _print_size()
    print(f"Base models are downloaded to {catalog.stores()[0]}")
    _print_converted()


def _print_converted() -> None:
    if (folder := converted.cache_folder()) is None:
        print(f"Converted weights aren't kept, because {converted.CACHE_VARIABLE} is off")
    else:
        size = converted.size_on_disk()
        print(f"Converted weights are kept in {folder} ({megabytes(size) if size else 'none now'})")


def _condition(lacking: list[BaseFile], size: Size | None) -> str:
    if damaged := [str(file.path) for file in lacking if file.is_damaged]:
        return f"damaged: {', '.join(damaged)} (`models download{f' --size {size}' if size else ''}` replaces it)"
    return "not downloaded" if lacking else "ready"


def _download(arguments: argparse.Namespace) -> None:
    chosen = list(Size) if arguments.size == "all" else [Size(arguments.size or sizes.size_in_use())]
    unwanted = _bases_of(Size) - _bases_of(chosen)
    bases = [(hub_id, base) for hub_id, base in read_manifest().bases.items() if hub_id not in unwanted]
    here = [file for hub_id, base in bases for file in catalog.base_files(hub_id, base)]
    files = [file for hub_id, base in bases for file in catalog.base_files(hub_id, base, arguments.to)]
    for source, target in zip(here, files, strict=True):
        if source.path != target.path and catalog.lacking([target]) and is_sound(source.path, source.expected):
            _copy(source.path, target.path)
    if wanted := catalog.lacking(files, thorough=True):
        fetch_with_bar(wanted)
    for hub_id in arguments.others:
        if arguments.to:
            fetch_unpinned(hub_id, [arguments.to], download=True)
        else:
            catalog.base_path(hub_id)
    for name in read_manifest().models:
        if damage := catalog.shipped_damage(name, thorough=True):
            raise PlaywrightError(damage)
    print(f"The base models for the {' and the '.join(chosen)} size are ready ({megabytes(total_size(files))}).")


def _bases_of(chosen: Iterable[Size]) -> set[str]:
    return {file.hub_id for size in chosen for file in sizes.files_of(size)}


def _copy(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    except OSError as error:
        raise PlaywrightError(f"can't write {target}: {error.strerror or error}") from None


def _size(arguments: argparse.Namespace) -> None:
    if arguments.size:
        sizes.choose_size(None if arguments.size == "auto" else Size(arguments.size))
    _print_size()


def _print_size() -> None:
    reason = "as you chose" if sizes.chosen_size() else "to suit this computer's memory"
    if sizes.is_set_by_environment():
        reason = f"because {SIZE_VARIABLE} is set"
    try:
        require_pytorch()
    except PlaywrightError as error:
        print(f"The {sizes.size_in_use()} script model is selected, {reason}, but {error}")
    else:
        print(f"The {sizes.size_in_use()} script model is in use, {reason}")


def _use(arguments: argparse.Namespace) -> None:
    catalog.choose_store(arguments.folder)
    _status(arguments)


def _clean(_: argparse.Namespace) -> None:
    converted.remove_copies()
    if left := converted.size_on_disk():
        raise PlaywrightError(
            f"can't remove {megabytes(left)} in {converted.cache_folder()}: they are read-only or in use"
        )
    _print_converted()


def _record(_: argparse.Namespace) -> None:
    print(catalog.rewrite_manifest())
