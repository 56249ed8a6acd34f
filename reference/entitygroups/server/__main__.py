"""``python -m entitygroups.server`` is ``entitygroups serve``."""

import argparse
import sys

from entitygroups.server.commands import serve

parser = argparse.ArgumentParser(prog="python -m entitygroups.server")
serve.add_arguments(parser)
sys.exit(serve.main(parser.parse_args()))
