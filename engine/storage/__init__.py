"""Disposable files that save time, and the revision that they and each entry are stamped with."""
