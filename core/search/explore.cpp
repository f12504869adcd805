// Tries every key sequence.
