"""Benchmarks. docs/benchmarks.md has their methods and figures."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter


def read_options(description: str, **defaults: float | str) -> Namespace:
    """Read the command line, which has one flag for each default, of that default's type."""
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    for name, default in defaults.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", type=type(default), default=default, help=f"{default}"
        )
    return parser.parse_args()
