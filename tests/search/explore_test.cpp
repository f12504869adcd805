// The search, against the recorded cases and a naive search.
