from fakegateway.cli import main

raise SystemExit(main())
