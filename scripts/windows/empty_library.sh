#!/bin/sh
# Stands in for Microsoft's lib.exe in scripts/lint_windows.sh. Nothing is linked, so the file need only exist.
for word; do
    case $word in -out:*) : >"${word#-out:}" ;; esac
done
