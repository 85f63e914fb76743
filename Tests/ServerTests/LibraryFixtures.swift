import Support
import TestSupport
import TextTools

extension ShelfProgram {
    static let hostileTitle = #"<img src=x onerror=alert(1)> "Éa" & 'b' 🌊 ?#%"#

    /// Tide Tables (1), which has a file, and `count` books without one, in which every tenth is a favourite.
    static func withBooks(_ count: Int) throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", author: "Ana Vell", pages: ["low water", "spring tides lag the moon"])
        let rows = (0..<count).map { number in
            "\(["Anchor", "Buoy", "Cleat"][number % 3]) \(1000 + number),Writer \(number % 7),\"all, t\(number % 4)\""
        }
        guard count > 0 else { return shelf }
        let table = try shelf.scratch.write("books.csv", (["title,author,tags"] + rows).joined(separator: "\n"))
        try shelf.json("import", table.text)
        try shelf.json(["fav"] + stride(from: 2, to: count, by: 10).map(String.init))
        return shelf
    }
}

extension Served {
    func get(_ path: String, _ parameters: [String: String] = [:]) throws -> JSON {
        let query = parameters.map { "\($0)=\($1.utf8.percentEncoded { $0.isASCIILetterOrDigit })" }
        return try ask("GET /api/\(path)?\(query.joined(separator: "&"))").json
    }

    func upload(_ bytes: [UInt8], named name: String) throws -> Answer {
        try send(
            "POST /api/books?name=\(name.utf8.percentEncoded { $0.isASCIILetterOrDigit })", headers: Self.basic,
            body: bytes)
    }
}
