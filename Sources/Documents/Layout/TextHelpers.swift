import TextTools

extension [UInt8] {
    func contains(run: String) -> Bool {
        let wanted = Array(run.utf8)
        guard let first = wanted.first else { return true }
        return indices.contains { self[$0] == first && self[$0...].starts(with: wanted) }
    }
}

extension String {
    /// What stands for a row of dots that leads to a page number.
    static let leader: String = "…"

    /// Bounds a title or label, which a hostile file can make of any length.
    func singleLine(atMost count: Int) -> String { String(unicodeScalars.prefix(count)).singleLine }

    var shorteningLeaders: String {
        let shortestLeader = 6
        let dot = UInt8(ascii: ".")
        guard utf8.count(where: { $0 == dot }) >= shortestLeader else { return self }
        var result: [UInt8] = []
        var rest = Array(utf8)[...]
        while let first = rest.first {
            let run = rest.prefix { $0 == dot || $0 == 0x20 }
            if run.count(where: { $0 == dot }) >= shortestLeader {
                result += ((result.isEmpty ? "" : " ") + Self.leader + (run.count == rest.count ? "" : " ")).utf8
            } else {
                result += run.isEmpty ? [first] : run
            }
            rest = rest.dropFirst(Swift.max(1, run.count))
        }
        return String(decoding: result, as: UTF8.self)
    }
}
