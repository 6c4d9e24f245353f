#!/bin/bash
# Every format tells of the same finding, and source text stays text in each.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

name='a <b> & c,d.cu'
printf '%s\n/* \303\251 */ #if __CUDA_ARCH__ > 600 // </pre><script>"\033[2J\377\n#endif\n' \
    'void f(void *p) { cudaFree(p); }' >"$name"
for format in text summary json sarif github html; do
    expect_status 1 cu2port check --strict --to hip --format $format "$name" >report
    mv report $format
    expect_no_text $'\033' $format
done
for format in json sarif html; do
    iconv -f UTF-8 -t UTF-8 $format >/dev/null
done

expect_text "$name:2:14: warning: " text
expect_text '1      0  architecture-branch' summary
expect_text 'Runtime API' summary
expect_text '::warning title=architecture-branch,file=a <b> & c%2Cd.cu,line=2,col=14::' github
expect_text '&#60;/pre&#62;&#60;script&#62;' html
expect_no_text '<script' html
expect_no_text '<b> &' html
jq -e --arg name "$name" '.version == 1 and .summary.warnings == 1 and .summary.by_library[0].uses == 1 and
    (.findings[0] | .file == $name and .line == 2 and .targets == ["hip"])' json
jq -e '.runs[0] as $run | $run.results[0] | $run.tool.driver.rules[.ruleIndex].id == .ruleId and
    (.locations[0].physicalLocation | .region.startColumn == 13 and
    .artifactLocation.uri == "a%20%3Cb%3E%20%26%20c%2Cd.cu")' sarif

expect_status 1 cu2port check --strict --to hip --format sarif -o saved "$name" >log
cmp sarif saved
cmp text log
ln -s published link
expect_status 1 cu2port check --strict --to hip --format sarif -o link "$name" >log
cmp sarif published
