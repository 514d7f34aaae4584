"""The name by which the study `estimates` knows an estimation."""

from starcage_solvers.counting.estimation import Estimation

Survey = Estimation
