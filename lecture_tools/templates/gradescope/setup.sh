#!/usr/bin/env bash
# Gradescope's images come with an older Python than the course needs, so uv fetches one.
set -euo pipefail
cd "$(dirname "$0")"
python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -m pip install --target tools uv
UV_PYTHON_INSTALL_DIR="$PWD/python" tools/bin/uv venv --python {{ python.major }}.{{ python.minor }} venv
tools/bin/uv pip install --compile-bytecode --python venv/bin/python -r requirements.txt
