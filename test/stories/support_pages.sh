#!/bin/bash
# The support pages, the tables' OpenCL column and HIP's names for `run` are those that the sources give.
clang=$(command -v clang-19 || command -v clang-22 || command -v clang) || exit 77
python3 "$SOURCE/scripts/update_support.py" --check --clang "$clang"
