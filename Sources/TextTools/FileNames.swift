extension String {
    private static let fileNameByteLimit: Int = 100

    /// As one part of a path that leads nowhere else, is not hidden, and is allowed on any usual disk.
    package var fileName: String {
        var name = ""
        for scalar in singleLine.unicodeScalars.drop(while: { ". -".unicodeScalars.contains($0) }) {
            guard name.utf8.count + UTF8.width(scalar) <= Self.fileNameByteLimit else { break }
            name.unicodeScalars.append(#"/\:*?"<>|"#.unicodeScalars.contains(scalar) ? "_" : scalar)
        }
        return name.trimmed
    }
}
