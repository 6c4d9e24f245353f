#!/bin/bash
# label: extra
# shellcheck source=test/stories/hip_names_mean_the_same.sh
NAMES_SHARE=1 . "$SOURCE/test/stories/hip_names_mean_the_same.sh"
