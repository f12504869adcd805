// The importers, on files written here.
