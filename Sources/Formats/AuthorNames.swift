import TextTools

/// Finds the people in a text that names one or several.
///
///     AuthorNames.split("Ana Vell, Bo Tarn")  // ["Ana Vell", "Bo Tarn"]
///     AuthorNames.split("Vell, Ana")  // ["Vell, Ana"]
package enum AuthorNames {
    /// In lower case and without full stops.
    private static let suffixes: Set<String> = [
        "jr", "sr", "ii", "iii", "iv", "phd", "md", "esq", "inc", "ltd", "llc", "gmbh", "eds", "editor",
        "editors", "et al",
    ]
    private static let groups: Set<String> = ["contributors", "others", "various", "anonymous", "community", "friends"]

    /// What stands between two commas, and any `Jr.` after it.
    private struct Part {
        let words: [Bytes]
        var text: String

        var isGroup: Bool { words.count == 1 && AuthorNames.groups.contains(words[0].string.lowercased()) }

        /// `Vell` or `van der Vell`
        var isSurname: Bool { words.dropLast().allSatisfy { $0.string.first?.isLowercase == true } }

        /// `A.`, `A. B.` or `J.-P.`
        var isInitials: Bool {
            words.allSatisfy { word in
                (word.count == 1 || word.contains { $0.equals(".") })
                    && word.split { $0.equals(".") || $0.equals("-") }.allSatisfy { $0.string.count == 1 }
            }
        }

        /// Scripts without capitals write a whole name as one word.
        var hasCase: Bool { text.unicodeScalars.contains(where: \.properties.isCased) }
    }

    /// Each name stays as it was written.
    package static func split(_ text: String) -> [String] {
        let line = withoutMailAddresses(text.singleLine)
        let separated = line.isASCII ? line : String(line.map { "；、，".contains($0) ? ";" : $0 })
        return Array(separated.utf8).split(separator: UInt8(ascii: ";"))
            .flatMap {
                $0.split(separator: UInt8(ascii: " ")).split(
                    whereSeparator: isConjunction)
            }
            .flatMap { names(in: Array($0.joined(separator: [UInt8(ascii: " ")]))) }
    }

    private static func isConjunction(_ word: Bytes) -> Bool {
        word.elementsEqual("&".utf8) || (word.count == 3 && word.begins(with: "and")) || word.elementsEqual("and,".utf8)
    }

    private static func withoutMailAddresses(_ text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "@")) else { return text }
        return text.split(separator: "<", omittingEmptySubsequences: false).enumerated().map { position, part in
            let inside = part.prefix { $0 != ">" }
            return position == 0 ? part : inside.contains("@") ? part[inside.endIndex...].dropFirst() : "<" + part
        }.joined()
    }

    private static func names(in list: [UInt8]) -> [String] {
        let parts = parts(of: list)
        if parts.count == 2 && isInverted(parts[0], parts[1]) { return ["\(parts[0].text), \(parts[1].text)"] }
        var names: [String] = []
        for part in parts {
            if let last = names.indices.last, part.isInitials {
                names[last] += ", " + part.text
            } else {
                names.append(part.text)
            }
        }
        return names
    }

    private static func parts(of list: [UInt8]) -> [Part] {
        var parts: [Part] = []
        for piece in list.split(separator: UInt8(ascii: ",")).map(\.trimmed) where !piece.isEmpty {
            if let last = parts.indices.last, isSuffix(piece) {
                parts[last].text += ", " + piece.string
            } else {
                // The Spanish "and", as in `Ana Vell, Bo Tarn, y Mira Olander`.
                let name = piece.starts(with: "y ".utf8) ? piece.dropFirst(2) : piece
                parts.append(Part(words: name.split(separator: UInt8(ascii: " ")), text: name.string))
            }
        }
        return parts
    }

    private static func isSuffix(_ piece: Bytes) -> Bool {
        piece.count <= 8 && suffixes.contains(piece.filter { !$0.equals(".") }.string.lowercased())
    }

    /// `Vell, Ana Maria` and `García Vell, Ana` are one person; `Ana Vell, Bo Tarn` are two.
    private static func isInverted(_ first: Part, _ second: Part) -> Bool {
        !first.isGroup && !second.isGroup && first.hasCase && (first.isSurname || second.words.count == 1)
    }
}
