import Support

/// In pixels.
package struct PictureSize: Equatable, Sendable {
    package let width: Int
    package let height: Int
}

/// How large a page's picture is to be.
enum PictureScale {
    case dpi(Int)
    case width(Int)
    /// `recognitionDPI`, but more for a small page, which has small print, and less for one far larger than paper is.
    case forRecognition

    /// tesseract is slower with more, and no surer of print of the usual size.
    static let recognitionDPI: Int = 240
    /// Cairo's limit.
    private static let longestSide: Double = 32_767
    private static let pointsPerInch: Double = 72

    /// A refusal gives the largest scale that would work.
    func size(ofPage points: (width: Double, height: Double), action: String, megapixels: Int = 200) throws(Failure)
        -> PictureSize
    {
        guard points.width.isFinite, points.height.isFinite, points.width >= 0.01, points.height >= 0.01 else {
            throw Failure(.damaged, action, because: "the page has no size", remedy: "Get another copy of the file.")
        }
        let asked: (value: Int, perPoints: Double, name: String) =
            switch self {
            case .dpi(let dpi): (dpi, Self.pointsPerInch, "--dpi")
            case .width(let width): (width, points.width, "width")
            case .forRecognition: (Self.widthForRecognition(ofPage: points), points.width, "width")
            }
        func fitting(_ value: Int) -> PictureSize? {
            // Without the allowance, a rounding error could add a whole pixel.
            let width = max(1, (points.width * Double(value) / asked.perPoints - 1e-6).rounded(.up))
            let height = max(1, (points.height * Double(value) / asked.perPoints - 1e-6).rounded(.up))
            guard value >= 1, max(width, height) <= Self.longestSide, width * height <= Double(megapixels) * 1e6 else {
                return nil
            }
            return PictureSize(width: Int(width), height: Int(height))
        }
        if let size = fitting(asked.value) { return size }

        var highest = 0
        for bit in (0..<31).reversed() where fitting(highest | 1 << bit) != nil { highest |= 1 << bit }
        let remedy = highest > 0 ? "Give a \(asked.name) from 1 to \(highest)." : "Open it in another program."
        let scale = "a \(asked.name) of \(asked.value)"
        if asked.value < 1 { throw Failure(.usage, action, because: "\(scale) makes no picture", remedy: remedy) }
        throw Failure(
            .limit, action,
            because: "\(scale) is past the limit for a picture, \(megapixels) megapixels or 32,767 pixels a side",
            remedy: remedy)
    }

    private static func widthForRecognition(ofPage points: (width: Double, height: Double)) -> Int {
        let area = points.width * points.height
        let usual = Double(recognitionDPI) / pointsPerInch
        let pixels = (area * usual * usual).clamped(to: 4e6...18e6)
        let scale = min((pixels / area).squareRoot(), longestSide * 0.9 / max(points.width, points.height))
        return max(1, Int((points.width * scale).rounded()))
    }
}
