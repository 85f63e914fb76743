import Support
import TextTools

/// Text on one line with no wide gap in it. Distances in the layout code are multiples of a fragment's height.
struct Fragment {
    /// Sanitized, trimmed and not empty.
    var text: String
    /// Its top and bottom are those of its average character, and it is at least one point high.
    var box: Box
    var glyphCount: Int
    /// The room that the line above would have needed to take its first word.
    var firstWordWidth: Double
    /// The width of every character, in a font that has only one.
    var pitch: Double?
    /// It runs up or down the page.
    var isSideways: Bool = false

    static func split(_ glyphs: [Glyph]) -> [Fragment] {
        var fragments: [Fragment] = []
        var provenPitches: Set<Int> = []
        var builder = FragmentBuilder()
        func finish() {
            if builder.provesFixedPitch { provenPitches.insert(Int(builder.pitch * 20)) }
            if let fragment = builder.finish() { fragments.append(fragment) }
        }
        for glyph in glyphs {
            if glyph.value == 0x0A || builder.ends(before: glyph) { finish() }
            if glyph.value != 0x0A { builder.add(glyph) }
        }
        finish()
        // Digits are of one width in any font, so a pitch counts only if some text on the page has proved it.
        for index in fragments.indices {
            guard let step = fragments[index].pitch.map({ Int($0 * 20) }) else { continue }
            if !(step - 1...step + 1).contains(where: provenPitches.contains) { fragments[index].pitch = nil }
        }
        return fragments
    }
}

private struct FragmentBuilder {
    private static let ligatures: [String] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"]

    private(set) var pitch: Double = 0
    private var bytes: [UInt8] = []
    private var last: Box = Box(left: 0, top: 0, right: 0, bottom: 0)
    /// The outer left and right, and the sums of the tops and bottoms.
    private var extent: Box = Box(left: 0, top: 0, right: 0, bottom: 0)
    private var count: Int = 0
    private var stackedCount: Int = 0
    private var firstWordEnd: Double?
    private var isAfterSpace: Bool = false
    private var isPlain: Bool = true
    private var isUniform: Bool = true
    private var hasNarrow: Bool = false
    private var hasWide: Bool = false

    var provesFixedPitch: Bool { isUniform && hasNarrow && hasWide && count >= 3 }

    /// Poppler puts nothing between the cells of a table, so a gap where it has no space is enough.
    func ends(before glyph: Glyph) -> Bool {
        guard count > 0, !glyph.isSpace, !isStacked(glyph.box), !glyph.isMark else { return false }
        let height = max(last.height, glyph.box.height)
        let gap = max(glyph.box.left - last.right, last.left - glyph.box.right - height)
        return gap > height * (isAfterSpace ? 0.9 : 0.3) || abs(glyph.box.bottom - last.bottom) > height * 0.7
    }

    mutating func add(_ glyph: Glyph) {
        if glyph.isSpace {
            isAfterSpace = count > 0
            return
        }
        if count > 0 && (isAfterSpace || glyph.value >= 0x2E80) && firstWordEnd == nil { firstWordEnd = last.right }
        if isAfterSpace { bytes.append(0x20) }
        isAfterSpace = false
        append(glyph.value)
        if count > 0 && glyph.isMark { return }
        if count == 0 { extent = Box(left: glyph.box.left, top: 0, right: glyph.box.right, bottom: 0) }
        if count > 0 && isStacked(glyph.box) { stackedCount += 1 }
        extent.left = min(extent.left, glyph.box.left)
        extent.right = max(extent.right, glyph.box.right)
        extent.top += glyph.box.top
        extent.bottom += glyph.box.bottom
        count += 1
        last = glyph.box
        if isUniform && glyph.value < 0x2000 { measurePitch(of: glyph) }
    }

    mutating func finish() -> Fragment? {
        guard count > 0 else { return nil }
        defer { self = FragmentBuilder() }
        let raw = String(decoding: bytes, as: UTF8.self)
        let text = (isPlain ? raw : raw.singleLine).shorteningLeaders
        guard !text.isEmpty else { return nil }
        let bottom = extent.bottom / Double(count)
        let top = min(extent.top / Double(count), bottom - 1)
        return Fragment(
            text: text, box: Box(left: extent.left, top: top, right: extent.right, bottom: bottom), glyphCount: count,
            firstWordWidth: (firstWordEnd ?? extent.right) - extent.left,
            pitch: isUniform && pitch > 1 && text.utf8.count * 2 > raw.utf8.count ? pitch : nil,
            isSideways: stackedCount * 2 > count)
    }

    private func isStacked(_ box: Box) -> Bool {
        abs(box.left - last.left) < 0.01 && abs(box.right - last.right) < 0.01 && box.top != last.top
    }

    private mutating func measurePitch(of glyph: Glyph) {
        if pitch == 0 { pitch = glyph.box.width }
        isUniform = abs(glyph.box.width - pitch) <= pitch * 0.01
        switch Unicode.Scalar(UInt8(clamping: glyph.value)) {
        case "i", "l", "j", "t", "f", "r", "I", ".", ",", ":", ";", "(", ")", "[", "]", "-": hasNarrow = true
        case "a"..."q", "u"..."y", "A"..."H", "K"..."Z", "0"..."9": hasWide = true
        default: break
        }
    }

    private mutating func append(_ value: UInt32) {
        switch value {
        case 0x21...0x7E: bytes.append(UInt8(truncatingIfNeeded: value))
        // A soft hyphen that is on the page was printed.
        case 0xAD, 0x2010, 0x2011: bytes.append(UInt8(ascii: "-"))
        case 0xFB00...0xFB06: bytes += Self.ligatures[Int(value - 0xFB00)].utf8
        default:
            // TeX puts accents on a dotless i.
            if (0x300...0x36F).contains(value) && bytes.suffix(2).elementsEqual("ı".utf8) {
                bytes.replaceSubrange((bytes.count - 2)..., with: "i".utf8)
            }
            isPlain = false
            UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { bytes.append($0) }
        }
    }
}

extension Glyph {
    fileprivate var isMark: Bool { (0x300...0x36F).contains(value) }
}
