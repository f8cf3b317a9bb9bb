from engine.devtools.cli import main

raise SystemExit(main())
