"""Grade a class.

`batch` drives it all. `submissions` finds the files, and `grade_one` grades each: `matching` pairs
its cells with the master's, `plan` puts them in running order, and `sandbox` watches the confined
`session` that runs them. The `examiner` holds the keys, and the session does not. `marking` adds
what a person entered, and `reports` and `lms` write the results.
"""
