"""What printing, scanning and saving do to a picture."""

import cv2
import numpy as np

from easel import Dice, Pixels


def resized(pixels: Pixels, size: int) -> Pixels:
    method = cv2.INTER_AREA if size < len(pixels) else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, (size, size), interpolation=method), np.uint8)


def scanned(pixels: Pixels, dice: Dice, tint: float) -> Pixels:
    """Blur, sharpening, grain, uneven light and JPEG, each by chance."""
    noise = dice.pixels()
    size = len(pixels)
    values = pixels.astype(np.float32)
    if dice.chance(0.6):
        values = np.asarray(cv2.GaussianBlur(values, (0, 0), dice.uniform(0.3, 0.85)), np.float32)
    if dice.chance(0.35):
        soft = np.asarray(cv2.GaussianBlur(values, (0, 0), dice.uniform(0.7, 1.4)), np.float32)
        values += (values - soft) * dice.uniform(0.3, 1.4)
    light = 1 + tint * (noise.normal(0, 0.6, (3, 3, 1)) + noise.normal(0, 0.6, 3) + noise.normal(-0.3, 1))
    values *= np.asarray(cv2.resize(light.astype(np.float32), (size, size)), np.float32)
    if dice.chance(0.3):
        values += (255 - values) * dice.uniform(0, 0.15)
    if dice.chance(0.6):
        values += noise.standard_normal((size, size, dice.choice([1, 3])), np.float32) * dice.uniform(1, 7)
    worn = np.clip(values, 0, 255).astype(np.uint8)
    if dice.chance(0.6):
        _, saved = cv2.imencode(".jpg", worn[:, :, ::-1], [cv2.IMWRITE_JPEG_QUALITY, dice.randint(45, 95)])
        worn = np.ascontiguousarray(np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR), np.uint8)[:, :, ::-1])
    return worn
