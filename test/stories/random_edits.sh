#!/bin/bash
# No edit is lost, and make leaves the program of a fresh port. SEED and ROUNDS choose a longer run.
python3 "$SOURCE/test/properties/edits.py" "${SEED:-1}" "${ROUNDS:-4}"
