"""`fakegateway list`"""

from argparse import Namespace

from fakegateway.model.faults import GROUPS
from fakegateway.scenario.loading import load, shipped


def main(options: Namespace) -> int:
    print("Scenarios")
    for name, path in shipped().items():
        print(f"  {name:26}{load(path).description}")
    for title, faults in GROUPS.items():
        print(f"\nFaults: {title.lower()}")
        for name, fault in faults.items():
            print(f"  {name:26}{fault.summary}\n{'':30}{fault.example}")
    return 0
