from game.cli.command_line import main

raise SystemExit(main())
