# Copy to .github/workflows/portability.yml. It needs no GPU and no CUDA toolkit.
# Set the repository variable CU2PORT_REPOSITORY to the owner/name that you take cu2port from.
name: portability
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          path: project
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.CU2PORT_REPOSITORY }}
          path: cu2port
      - name: Build cu2port
        run: |
          make -C cu2port -f Makefile.ci program
          echo "$PWD/cu2port/build/bin" >>"$GITHUB_PATH"
      - name: Check
        working-directory: project
        run: cu2port check --baseline cu2port-baseline.json --format sarif -o ../cu2port.sarif .
      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() && hashFiles('cu2port.sarif') != '' }}
        with:
          sarif_file: cu2port.sarif
          checkout_path: ${{ github.workspace }}/project
