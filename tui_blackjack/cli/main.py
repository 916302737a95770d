"""The entry point. It imports nothing before it is ready for Ctrl+C."""


def main(argv: "list[str] | None" = None) -> int:
    try:
        import gc

        gc.disable()  # until the command is imported, which makes many objects and no garbage
        from tui_blackjack.cli.running import run

        return run(argv)
    except KeyboardInterrupt:
        return 130
