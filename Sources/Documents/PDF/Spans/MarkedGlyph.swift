import Model
import Support
import TextTools

/// A character with what its font and the links over it say.
struct MarkedGlyph {
    struct Marks: Equatable {
        var isItalic: Bool = false
        var isBold: Bool = false
        /// Which of the page's links.
        var link: Int?
    }

    var glyph: Glyph
    var marks: Marks = Marks()
}

extension MarkedGlyph.Marks {
    private static let italicSigns: [String] = ["ital", "obli", "slant", "kursiv", "-it", "boldit"]
    private static let boldSigns: [String] = ["bold", "black", "heavy", "demi", "-medi"]
    /// TeX's fonts have only such names as `CMTI10`.
    private static let italicFamilies: [String] = ["cmti", "cmsl", "cmbxti", "cmbxsl", "sfti", "sfsl", "sfbi", "ecti"]
    private static let boldFamilies: [String] = ["cmbx", "cmb1", "cmssbx", "sfbx", "sfbi", "sfsx", "ecbx"]

    /// A font's name is all that poppler tells of it.
    init(font: String) {
        let name = font.lowercased()
        let bytes = Array(name.utf8)
        isItalic =
            Self.italicSigns.contains(where: bytes.contains(run:))
            || Self.italicFamilies.contains(where: name.hasPrefix)
        isBold =
            Self.boldSigns.contains(where: bytes.contains(run:)) && !bytes.contains(run: "medium")
            || Self.boldFamilies.contains(where: name.hasPrefix)
    }
}
