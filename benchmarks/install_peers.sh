#!/usr/bin/env bash
# Give each peer an environment of its own under benchmarks/.peers, from the lists in envs/.
# A peer whose tools are absent is skipped, and the benchmark's table says so.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p .peers

for name in python rough; do
    "${PYTHON:-python3}" -m venv ".peers/$name"
    ".peers/$name/bin/python" -m pip install --quiet --requirement "../envs/peers-$name.txt"
done

if command -v micromamba >/dev/null; then
    for name in r glmnet; do
        micromamba create --quiet --yes --prefix "$PWD/.peers/$name" \
            --override-channels --channel conda-forge --file "../envs/peers-$name.txt"
    done
else
    echo "Skipping praznik and glmnet: they need micromamba." >&2
fi

jar=${WEKA_JAR:-/usr/share/java/weka.jar}
if [ -e "$jar" ] && command -v javac >/dev/null; then
    mkdir -p .peers/weka
    ln -sf "$(realpath "$jar")" .peers/weka/weka.jar
    javac -cp "$jar" -d .peers/weka peers/WekaPeer.java
else
    echo "Skipping WEKA: apt-get install weka default-jdk-headless" >&2
fi
