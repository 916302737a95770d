"""The entry point. It imports nothing before it is ready for Ctrl+C."""


def main(argv: "list[str] | None" = None) -> int:
    try:
        from tui_blackjack.cli.running import run

        return run(argv)
    except KeyboardInterrupt:
        return 130
