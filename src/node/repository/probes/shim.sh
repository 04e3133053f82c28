#!/bin/sh
# Goes first on PATH under a program's name. It removes its own folder from PATH, so that the name finds the
# real program and a version manager's shim can't loop back here. Then it runs the toolchain's start.sh.
here=${0%/*}
program=${0##*/}
case $PATH in *"$here:"*) PATH=${PATH%%"$here:"*}${PATH#*"$here:"} ;; esac
# Sets $probes, the folder of this script's original, and $node, the Node that runs nodcheck.
. "$here/../variables.sh"
. "$probes/${here##*/}/start.sh"
