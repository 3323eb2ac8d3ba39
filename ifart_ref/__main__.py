"""`python -m ifart_ref` is the `ifart-ref` command."""

from ifart_ref.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
