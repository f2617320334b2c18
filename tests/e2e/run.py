"""Runs end-to-end tests by name. Usage: run.py flags_test[.Class[.test_method]]...

A file in which any test lacked its data counts as skipped, unless another failed. So tests that
need the corpus and tests that do not are kept in separate files. Where the corpus is present every
test is meant to run, so there a skip is a failure.
"""
import os
import sys
import unittest

from support.places import CORPUS, HAS_CORPUS

SKIPPED = 77

# CTest runs files side by side already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
result = unittest.main(module=None, exit=False, verbosity=2).result
if not result.wasSuccessful():
    sys.exit(1)
if result.skipped and HAS_CORPUS:
    reasons = "".join(f"\n  {test}: {reason}" for test, reason in result.skipped)
    sys.exit(f"FAILED: no test may be skipped where the corpus is present ({CORPUS}):{reasons}")
if result.skipped:
    sys.exit(SKIPPED)
sys.exit(0 if result.testsRun else "no test ran")
