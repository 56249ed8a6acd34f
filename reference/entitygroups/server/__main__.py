"""``python -m entitygroups.server`` is ``entitygroups serve``."""

import argparse
import sys

from entitygroups.server import command

parser = argparse.ArgumentParser(prog="python -m entitygroups.server")
command.add_arguments(parser)
sys.exit(command.main(parser.parse_args()))
