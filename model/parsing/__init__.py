"""Word-pair MI, spanning trees and disjuncts."""
