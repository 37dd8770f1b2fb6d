"""`fakegateway setup`"""

from argparse import Namespace

from fakegateway.js import packages, process


def main(options: Namespace) -> int:
    # Starting Node installs what is missing, and proves that it loads.
    process.shared_node()
    print(f"Ready: Vue and happy-dom are in {packages.cache_folder()}")
    return 0
