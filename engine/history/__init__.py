"""Projections that stream a log: the audit, why, ledgers."""
