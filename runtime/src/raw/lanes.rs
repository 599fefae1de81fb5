//! Sixteen bytes at a time, with the instructions that every processor of the target has.

#[derive(Clone, Copy)]
pub(crate) struct Lanes(arch::Vector);

impl Lanes {
    #[inline(always)]
    pub fn load(bytes: [u8; 16]) -> Lanes {
        // SAFETY: every vector type here is sixteen bytes, of which any pattern is valid.
        #[allow(clippy::useless_transmute)]
        Lanes(unsafe { std::mem::transmute::<[u8; 16], arch::Vector>(bytes) })
    }

    #[inline(always)]
    pub fn of_words(words: [u32; 4]) -> Lanes {
        // SAFETY: as in `load`.
        Lanes(unsafe { std::mem::transmute::<[u32; 4], arch::Vector>(words) })
    }

    #[inline(always)]
    pub fn splat(byte: u8) -> Lanes {
        Lanes::load([byte; 16])
    }

    /// 0xFF in each lane where the two are equal.
    #[inline(always)]
    pub fn equals(self, other: Lanes) -> Lanes {
        Lanes(arch::equals(self.0, other.0))
    }

    #[inline(always)]
    pub fn or(self, other: Lanes) -> Lanes {
        Lanes(arch::or(self.0, other.0))
    }

    #[inline(always)]
    pub fn and(self, other: Lanes) -> Lanes {
        Lanes(arch::and(self.0, other.0))
    }

    #[inline(always)]
    pub fn xor(self, other: Lanes) -> Lanes {
        Lanes(arch::xor(self.0, other.0))
    }

    /// 0xFF in each lane that is less than the other's, both taken as signed.
    #[inline(always)]
    pub fn is_less(self, other: Lanes) -> Lanes {
        Lanes(arch::is_less(self.0, other.0))
    }

    /// The number that the lanes spell, if each is from 0 to 9.
    #[inline(always)]
    pub fn number(self) -> Option<u64> {
        let over_nine = Lanes(arch::saturating_add(self.0, Lanes::splat(0x76).0));
        if arch::bits(over_nine.0) != 0 {
            super::seldom();
            return None;
        }
        let (high, low) = arch::join_halves(self.0);
        Some(high * 100_000_000 + low)
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        u64::from(arch::bits(self.0))
    }
}

macro_rules! operations {
    ($($name:ident = $operation:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        pub fn $name(left: Vector, right: Vector) -> Vector {
            // SAFETY: the enclosing module is compiled only where its instructions exist.
            unsafe { $operation(left, right) }
        }
    )*};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(flatfile_portable)))]
mod arch {
    use std::arch::x86_64::*;

    pub type Vector = __m128i;

    operations! {
        equals = _mm_cmpeq_epi8;
        or = _mm_or_si128;
        and = _mm_and_si128;
        xor = _mm_xor_si128;
        is_less = _mm_cmplt_epi8;
        saturating_add = _mm_adds_epu8;
    }

    #[inline(always)]
    pub fn join_halves(digits: Vector) -> (u64, u64) {
        // SAFETY: the target has SSE2.
        let halves = unsafe {
            let pairs = _mm_srli_epi16::<8>(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)));
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            _mm_cvtsi128_si64(_mm_madd_epi16(
                _mm_packs_epi32(fours, fours),
                _mm_set1_epi32(1 << 16 | 10_000),
            )) as u64
        };
        (halves & 0xFFFF_FFFF, halves >> 32)
    }

    #[inline(always)]
    pub fn bits(vector: Vector) -> u32 {
        // SAFETY: the target has SSE2.
        unsafe { _mm_movemask_epi8(vector) as u32 }
    }
}

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little",
    not(flatfile_portable)
))]
mod arch {
    use std::arch::aarch64::*;

    pub type Vector = uint8x16_t;

    operations! {
        equals = vceqq_u8;
        or = vorrq_u8;
        and = vandq_u8;
        xor = veorq_u8;
        is_less = |left, right| vcltq_s8(vreinterpretq_s8_u8(left), vreinterpretq_s8_u8(right));
        saturating_add = vqaddq_u8;
    }

    #[inline(always)]
    pub fn join_halves(digits: Vector) -> (u64, u64) {
        // SAFETY: the target has NEON.
        unsafe {
            let pairs =
                vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10))));
            let fours =
                vpaddlq_u16(vmulq_u16(pairs, vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100))));
            let eights =
                vpaddlq_u32(vmulq_u32(fours, vreinterpretq_u32_u64(vdupq_n_u64(1 << 32 | 10_000))));
            (vgetq_lane_u64::<0>(eights), vgetq_lane_u64::<1>(eights))
        }
    }

    #[inline(always)]
    pub fn bits(vector: Vector) -> u32 {
        // SAFETY: the target has NEON.
        unsafe {
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let weighted = vandq_u8(vcltzq_s8(vreinterpretq_s8_u8(vector)), weights);
            let halves = vzip1q_u8(weighted, vextq_u8::<8>(weighted, weighted));
            u32::from(vaddvq_u16(vreinterpretq_u16_u8(halves)))
        }
    }
}

#[cfg(any(
    flatfile_portable,
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    ))
))]
mod arch {
    pub type Vector = [u8; 16];

    #[inline(always)]
    fn each(operation: impl Fn(u8, u8) -> u8) -> impl Fn(Vector, Vector) -> Vector {
        move |left, right| std::array::from_fn(|lane| operation(left[lane], right[lane]))
    }

    operations! {
        equals = each(|left, right| if left == right { 0xFF } else { 0 });
        or = each(|left, right| left | right);
        and = each(|left, right| left & right);
        xor = each(|left, right| left ^ right);
        is_less = each(|left, right| if (left as i8) < right as i8 { 0xFF } else { 0 });
        saturating_add = each(u8::saturating_add);
    }

    #[inline(always)]
    pub fn join_halves(digits: Vector) -> (u64, u64) {
        let join = |digits: u64| {
            let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
            let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
            fours.wrapping_mul(10_000 << 32 | 1) >> 32
        };
        let whole = u128::from_le_bytes(digits);
        (join(whole as u64), join((whole >> 64) as u64))
    }

    #[inline(always)]
    pub fn bits(vector: Vector) -> u32 {
        let gather = |half: u64| {
            ((half & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        };
        let whole = u128::from_le_bytes(vector);
        gather(whole as u64) | gather((whole >> 64) as u64) << 8
    }
}
