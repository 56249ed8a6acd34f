from entitygroups.cli import main

raise SystemExit(main())
