import Support

extension Connection {
    /// Reads the whole file, and throws if it is damaged.
    /// - Parameter quickly: Without comparing each index with its table.
    package func checkIntegrity(quickly: Bool = false) throws {
        let verdict = try text(quickly ? "PRAGMA quick_check(1)" : "PRAGMA integrity_check(1)") ?? ""
        guard verdict != "ok" else { return }
        throw Failure(
            .damaged, "read \(subject.name) at \(path)",
            because: "the file is damaged (\(verdict.split(separator: "\n").last ?? ""))",
            remedy: subject.remedyForDamage)
    }
}
