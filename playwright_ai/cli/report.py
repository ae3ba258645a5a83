"""`playwright-ai report FILE`"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from playwright_ai.cli.convert import add_page_arguments, page_options, warn
from playwright_ai.cli.reading import add_encoding_option
from playwright_ai.formats import load
from playwright_ai.formats.tables import save_tables, to_csv
from playwright_ai.pages.custom import layout_for
from playwright_ai.pages.tables import as_text
from playwright_ai.production.numbering import settled
from playwright_ai.reports.counts import build_report
from playwright_ai.reports.tables import TABLES, summary, table_of

_USUAL_TABLES = ["scenes", "cast", "places", "revisions"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    add_encoding_option(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the whole report as JSON")
    form.add_argument("--csv", action="store_true", help="print one table as CSV (default: the scenes)")
    form.add_argument("-o", "--output", metavar="OUT", type=Path, help="write a .pdf, or one table as .csv")
    parser.add_argument("--table", choices=list(TABLES), help="only this table")
    parser.add_argument("--character", metavar="NAME", default="", help="one character's speeches, or their scenes")
    add_page_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    loaded, options = load(arguments.file, arguments.encoding), page_options(arguments)
    report = build_report(settled(loaded.script), options)
    names = [arguments.table] if arguments.table else ["speeches"] if arguments.character else _USUAL_TABLES
    tables = [table_of(report, name, arguments.character) for name in names]
    if names is _USUAL_TABLES and not report.revisions:
        tables.pop()
    if arguments.json:
        print(json.dumps(asdict(report), ensure_ascii=False))
    elif arguments.csv:
        print(to_csv(tables[0]), end="")
    elif arguments.output:
        warn(
            arguments.output,
            save_tables(report.title, tables, arguments.output, layout_for(loaded.script, options).paper),
        )
    else:
        print(f"{report.title or arguments.file.name}: {summary(report)}")
        for table in tables:
            if table.rows:
                print("", *as_text(table), sep="\n")
    warn(arguments.file, loaded.losses)
