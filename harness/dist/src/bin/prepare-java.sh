#!/bin/sh
# Sourced by the launchers. Sets $java to JAVA_HOME's Java, else the one on PATH, and makes the locale safe for it.

refuse_java() {
  echo "Lockstep needs Java 25 or later$1: install a JDK, then put it on PATH or set JAVA_HOME." >&2
  exit 2
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || refuse_java ""

# A JDK's release file is quicker to read than a JVM is to start. A version manager's shim has none.
java_file=$(readlink -f -- "$java")
java_version=$(grep -s '^JAVA_VERSION=' "${java_file%/bin/*}/release" || "$java" -version 2>&1 | grep ' version "') ||
  refuse_java ", and $java does not start"
java_version=${java_version#*\"}
java_version=${java_version%%\"*}
[ "${java_version%%[!0-9]*}" -ge 25 ] || refuse_java ", and $java is Java $java_version"

# Java cannot name a file with non-ASCII letters in the C locale, which it also gets when a named locale is not installed.
case $(locale charmap 2>&1) in *' '* | ANSI* | *ASCII) export LC_ALL=C.UTF-8 ;; esac
