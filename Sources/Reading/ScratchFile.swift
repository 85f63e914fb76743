import Support

/// Hands `use` a path in a private folder, which is removed when it returns.
func withScratchFile<Result>(_ name: String, _ use: (Path) throws -> Result) throws -> Result {
    let folder = Path.newScratch()
    try folder.createFolder(permissions: 0o700)
    defer { try? folder.remove() }
    return try use(folder.appending(name))
}
