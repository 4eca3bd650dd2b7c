"""`python -m deadlog`. This folder installs as the top of the package."""

from deadlog.cli.main import main

if __name__ == "__main__":
    main()
