# Copy to .pre-commit-config.yaml. cu2port must be on PATH.
# The whole tree is checked, since a header's change can break any unit; the unchanged ones are cached.
repos:
  - repo: local
    hooks:
      - id: cu2port
        name: cu2port portability check
        language: system
        entry: cu2port check --baseline cu2port-baseline.json .
        files: \.(cu|cuh|h|hpp|c|cc|cpp)$
        pass_filenames: false
