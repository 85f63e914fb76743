import Support

/// The small readings over Japanese or Chinese characters, which would otherwise come between the lines.
enum Ruby {
    private static let largestScale: Double = 0.7

    /// They are gathered into one line after the page's text.
    static func setApart(in fragments: inout [Fragment]) {
        let phonetic = fragments.indices.filter { index in
            fragments[index].text.unicodeScalars.allSatisfy { (0x3041...0x312F).contains($0.value) || $0 == " " }
        }
        let readings = phonetic.filter { index in fragments.contains { isReading(fragments[index].box, of: $0) } }
        guard let first = readings.first else { return }
        var gathered = fragments[first]
        gathered.text = readings.map { fragments[$0] }.sorted {
            ($0.box.bottom, $0.box.left) < ($1.box.bottom, $1.box.left)
        }
        .map(\.text).joined(separator: " ")
        gathered.standsApart = true
        for index in readings.reversed() { fragments.remove(at: index) }
        fragments.append(gathered)
    }

    private static func isReading(_ box: Box, of base: Fragment) -> Bool {
        box.height < base.box.height * largestScale && box.left < base.box.right && box.right > base.box.left
            && box.middle < base.box.middle && abs(base.box.top - box.bottom) < base.box.height * 0.4
            && base.text.unicodeScalars.contains(where: \.properties.isIdeographic)
    }
}
