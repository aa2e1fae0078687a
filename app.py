"""Starts Kỳ Quán from a checkout, making its environment first if need be."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (`py app.py` may find any Python)
        sys.exit(
            "Kỳ Quán needs Python 3.11 or later. Install it from python.org, then try again.\n"
            "Kỳ Quán cần Python 3.11 trở lên. Hãy cài từ python.org rồi thử lại."
        )

    from tools import environment

    sys.exit(environment.run_module("kyquan", sys.argv[1:]))
