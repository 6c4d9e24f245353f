#!/bin/bash
# chart.sh: draws the output of kernels.sh, on standard input, as an SVG bar chart on standard output.
set -euo pipefail
awk '
$4 ~ /^\(/ && NF == 10 { name[++rows] = $1; source[rows] = $3; ir[rows] = $3 * $7 }
function bar(y, ratio, colour) {
    printf "<rect x=\"120\" y=\"%d\" width=\"%.0f\" height=\"8\" fill=\"%s\"/>\n", y, 300 * ratio, colour
}
END {
    height = 22 * rows + 60
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"600\" height=\"%d\" font-family=\"sans-serif\" font-size=\"12\">\n", height
    print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    print "<text x=\"120\" y=\"18\">Time over hand-written OpenCL: <tspan fill=\"#1f6fb2\">source importer</tspan>, <tspan fill=\"#c76b00\">IR importer</tspan></text>"
    for (row = 1; row <= rows; row++) {
        y = 22 * row + 8
        printf "<text x=\"112\" y=\"%d\" text-anchor=\"end\">%s</text>\n", y + 12, name[row]
        bar(y, source[row], "#1f6fb2")
        bar(y + 9, ir[row], "#c76b00")
    }
    for (tick = 0; tick <= 1.5; tick += 0.5) {
        printf "<path d=\"M%d 26V%d\" stroke=\"%s\"/>\n", 120 + 300 * tick, height - 26, tick == 1 ? "black" : "#bbb"
        printf "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%.1f</text>\n", 120 + 300 * tick, height - 10, tick
    }
    print "</svg>"
}'
